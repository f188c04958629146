// Written by tools/fit_math.py. These numbers are frozen: see docs/bits.md.
#pragma once

namespace thrand::detail {

// clang-format off
// The normal quantile of p over 2 p - 1, as a function of t = 4 - log(4 p (1 - p)). Each
// binade of t is cut in two, and a row is a polynomial in the distance from its middle.
struct float_quantile_table {
  static constexpr float rows[10][8] = {
      {0x1.982734p+0f, 0x1.66e67cp-2f, 0x1.89f76ep-8f, -0x1.b87e2p-9f,
       0x1.288268p-13f, 0x1.c51c18p-15f, -0x1.7f54dap-18f, -0x1.a3f316p-21f},
      {0x1.25e47ap+1f, 0x1.5deb1p-2f, -0x1.09e93p-7f, -0x1.35ff06p-10f,
       0x1.214c7ap-12f, -0x1.2d8dacp-16f, -0x1.543766p-19f, 0x1.4d4a5cp-21f},
      {0x1.9de314p+1f, 0x1.213d2cp-2f, -0x1.34058cp-7f, 0x1.7b20b4p-12f,
       0x1.506166p-16f, -0x1.f31eacp-18f, 0x1.0b3d6cp-20f, -0x1.189092p-24f},
      {0x1.0f24dcp+2f, 0x1.cbe16cp-3f, -0x1.60e06ap-8f, 0x1.fcb16cp-13f,
       -0x1.8ea2cp-17f, 0x1.c1ddaep-22f, 0x1.5a917ap-26f, -0x1.8d5064p-28f},
      {0x1.5b899ep+2f, 0x1.6d79cp-3f, -0x1.69d3e2p-9f, 0x1.5fc264p-14f,
       -0x1.a5fd3ap-19f, 0x1.17735ep-23f, -0x1.9003fap-28f, 0x1.0036d2p-32f},
      {0x1.adb9cep+2f, 0x1.2aa788p-3f, -0x1.8e78acp-10f, 0x1.068592p-15f,
       -0x1.ad39fp-21f, 0x1.873a0ap-26f, -0x1.89cb56p-31f, 0x1.90c36ap-36f},
      {0x1.09307cp+3f, 0x1.e75ad4p-4f, -0x1.b3a3eap-11f, 0x1.820eccp-17f,
       -0x1.a917bap-23f, 0x1.057384p-28f, -0x1.6e2f3p-34f, 0x1.f92dfcp-40f},
      {0x1.407da8p+3f, 0x1.9503p-4f, -0x1.f61798p-12f, 0x1.3551c2p-18f,
       -0x1.da981ep-25f, 0x1.96da44p-31f, -0x1.80729ap-37f, 0x1.715922p-43f},
      {0x1.8532ap+3f, 0x1.4e8af6p-4f, -0x1.1bcd0ep-12f, 0x1.df7684p-20f,
       -0x1.f88fd8p-27f, 0x1.29091p-33f, -0x1.8c9f24p-40f, 0x1.065f18p-46f},
      {0x1.d17486p+3f, 0x1.18497ep-4f, -0x1.4e7298p-13f, 0x1.8dddfp-21f,
       -0x1.273afap-28f, 0x1.ea2f2ap-36f, -0x1.c02618p-43f, 0x1.a1950ap-50f},
  };
};
// The normal quantile of p over 2 p - 1, as a function of t = 4 - log(4 p (1 - p)). Each
// binade of t is cut in two, and a row is a polynomial in the distance from its middle.
struct double_quantile_table {
  static constexpr double rows[16][16] = {
      {0x1.9827336a96b91p+0, 0x1.66e67c37c1fdap-2, 0x1.89f6bc341d45p-8, -0x1.b87e32f90efa1p-9,
       0x1.28f1789b18391p-13, 0x1.c5331b18aa866p-15, -0x1.95c7a5b3c710cp-18, -0x1.ad25b745b1abfp-21,
       0x1.737a2115789f6p-23, 0x1.2580be44cecd6p-27, -0x1.25e3cb4a211cp-28, 0x1.9bf3fedb3be5ap-36,
       0x1.a37a8eb020edp-34, -0x1.701b396c74981p-38, -0x1.fa59153feaf48p-40, 0x1.aeb44c5ecbeb4p-43},
      {0x1.25e47a9d5da59p+1, 0x1.5deb0f5218a73p-2, -0x1.09e91f88fde5ep-7, -0x1.35fee3cbdde1ep-10,
       0x1.21422adf57818p-12, -0x1.2db79056d88d3p-16, -0x1.4bcaee7673511p-19, 0x1.55a6c81ed5514p-21,
       -0x1.1fc55b5137b05p-25, -0x1.09a94929a20c5p-27, 0x1.afd203bc81097p-30, -0x1.86e4d98a7deb3p-35,
       -0x1.b015c10929644p-36, 0x1.0c60c45b7d882p-38, 0x1.8068bb1c24f86p-45, -0x1.4947f898e45ccp-44},
      {0x1.9de3145b395abp+1, 0x1.213d2c63cb975p-2, -0x1.34054e7cd7869p-7, 0x1.7b1c02d60cbfap-12,
       0x1.4fcf6f7389f16p-16, -0x1.f1a937f6161bcp-18, 0x1.0e585ede9a5f3p-20, -0x1.3d5758cbd12bap-24,
       -0x1.5654c1a66dd33p-31, 0x1.16edbc5f384cep-30, -0x1.4c2576d820ea4p-33, 0x1.8025e910fbd3ap-37,
       0x1.ad510a832588cp-43, -0x1.76d371f22e02p-43, 0x1.8777cdece541cp-46, -0x1.36241725af1b6p-50},
      {0x1.0f24db5eab571p+2, 0x1.cbe16b62e4c7ap-3, -0x1.60e09d497241dp-8, 0x1.fcb1fed2986f7p-13,
       -0x1.8e2573bf6002cp-17, 0x1.c06d0c07e7765p-22, 0x1.eec9624a4846bp-27, -0x1.689e6dd1320cp-28,
       0x1.7ee27348a29cbp-31, -0x1.211b154715dffp-34, 0x1.436a62962560ap-38, -0x1.b510f4d7bdfaap-43,
       -0x1.46b976954a345p-48, 0x1.2053bba130577p-49, -0x1.34dc87c3f5c17p-52, 0x1.8b4a23ad3c494p-56},
      {0x1.5b899d5044f82p+2, 0x1.6d79c0b5a858ap-3, -0x1.69d3a1e92be38p-9, 0x1.5fc25bc62e565p-14,
       -0x1.a64f0c954384dp-19, 0x1.1779a34b35c1p-23, -0x1.7f4d063c805a7p-28, 0x1.fc8651c3745d9p-33,
       -0x1.1bf050604bd86p-37, 0x1.05e54faa998e3p-43, 0x1.2f198fe772dbep-46, -0x1.5f9b517b8404cp-49,
       0x1.f49844cd6c1cfp-53, -0x1.2a134e4329d8cp-56, 0x1.5cab4f1a0c00ap-60, -0x1.1a1c318fe4b28p-64},
      {0x1.adb9cdd5daf96p+2, 0x1.2aa788e6f78d8p-3, -0x1.8e789e741fbcbp-10, 0x1.06858344a2c69p-15,
       -0x1.ad5a9c93d8787p-21, 0x1.875cd95b04f1ap-26, -0x1.7cd2d35c824a9p-31, 0x1.82f16e65d7c55p-36,
       -0x1.94ef054f9d84bp-41, 0x1.af992ace4ed18p-46, -0x1.ce6a6900597eep-51, 0x1.e7eed26678422p-56,
       -0x1.ea16b0a273efap-61, 0x1.ab9c6084f9005p-66, -0x1.244087c063294p-72, -0x1.88649d2c13111p-76},
      {0x1.09307c4afec84p+3, 0x1.e75ad3f6eb086p-4, -0x1.b3a38fe0d8c11p-11, 0x1.820e49dc28a3bp-17,
       -0x1.a9874f40800bep-23, 0x1.05c4c9af20a86p-28, -0x1.582fba76514e3p-34, 0x1.d926cd785e8f1p-40,
       -0x1.4fc0c03dc0f6ap-45, 0x1.e80de67199f7cp-51, -0x1.698123527999cp-56, 0x1.0fb2048e0f642p-61,
       -0x1.98f07a326c36cp-67, 0x1.3a26213771e9dp-72, -0x1.1ee6dc06c4c36p-77, 0x1.beff443ad6dcdp-83},
      {0x1.407da7ce229b6p+3, 0x1.950300a7746d6p-4, -0x1.f6178c7d89ee2p-12, 0x1.3551b6453387ap-18,
       -0x1.dab4a588248a6p-25, 0x1.96f73f4cd2cbdp-31, -0x1.751db2d5502fdp-37, 0x1.65d6bb47ae8f8p-43,
       -0x1.6273a39522414p-49, 0x1.67b9eeb921aa1p-55, -0x1.740fdd8cd115fp-61, 0x1.86ad2da057dc3p-67,
       -0x1.9e56e863e8c93p-73, 0x1.bd066e0e81838p-79, -0x1.04a9406ccbcb3p-84, 0x1.1cd0b37413d91p-90},
      {0x1.8532a0e1113ffp+3, 0x1.4e8af60b7d0d5p-4, -0x1.1bcce1be2ee6p-12, 0x1.df760641514c8p-20,
       -0x1.f8ff24f78c939p-27, 0x1.2956ebc68d2eap-33, -0x1.76a7a40a1dbf3p-40, 0x1.ee066c52d97edp-47,
       -0x1.508490436aa38p-53, 0x1.d5db6c2d3575cp-60, -0x1.4e71467405664p-66, 0x1.e359f34929c18p-73,
       -0x1.5e6dd2631e2cep-79, 0x1.030d74f87fea9p-85, -0x1.c2bc1bd115d55p-92, 0x1.536d0c7dc1bc9p-98},
      {0x1.d174857757c1bp+3, 0x1.18497daa136c7p-4, -0x1.4e7290f94d64ep-13, 0x1.8ddde2a2d3c55p-21,
       -0x1.274aa1f0ded57p-28, 0x1.ea4e0bdca0695p-36, -0x1.b3b55b1b51d52p-43, 0x1.95504f9c268bdp-50,
       -0x1.85a3cb8546dcp-57, 0x1.7ff69d9c52b8cp-64, -0x1.81c30c3fb367fp-71, 0x1.899b802fa5fb8p-78,
       -0x1.95dfc651b1e4dp-85, 0x1.a7da77a1e9371p-92, -0x1.e0c8c0b451487p-99, 0x1.feff8d7b08495p-106},
      {0x1.186f2dcdcba2fp+4, 0x1.d1e1ecc5ad4ebp-5, -0x1.8080e41dc1f36p-14, 0x1.3cab972cc901cp-22,
       -0x1.4598dbd93e364p-30, 0x1.769df3c2300e5p-38, -0x1.cd7d4e4c25596p-46, 0x1.29a0131e98bdcp-53,
       -0x1.8ccb18709f7afp-61, 0x1.0f2d5cc057f08p-68, -0x1.7a0656e52299bp-76, 0x1.0b92b89a022bbp-83,
       -0x1.7c69ae57e9da6p-91, 0x1.1395c8e7ff195p-98, -0x1.d2f5d32642fa8p-106, 0x1.58b58cc7385c8p-113},
      {0x1.4da6a04fa8b6dp+4, 0x1.87f1cd1168992p-5, -0x1.ca544bfc7dce9p-15, 0x1.0b938bcc802adp-23,
       -0x1.862f140d74decp-32, 0x1.3e6c218fd69eap-40, -0x1.1648bccbf2babp-48, 0x1.fd5ee561b9993p-57,
       -0x1.e1e81e69203c2p-65, 0x1.d37abfed48716p-73, -0x1.ce7329fac087cp-81, 0x1.d0b28f3e7607bp-89,
       -0x1.d80e48b4eca44p-97, 0x1.e5a7f7625e6ebp-105, -0x1.0ecd491f946afp-112, 0x1.1ba080de4d628p-120},
      {0x1.907a1a391a786p+4, 0x1.46c511c678f3p-5, -0x1.09c8ab5d0c7ffp-15, 0x1.afe7fcc0b6bdep-25,
       -0x1.b6633eb0a5edfp-34, 0x1.f224068e2939fp-43, -0x1.2f216244c2a71p-51, 0x1.8262306c0a2c9p-60,
       -0x1.fd2b8130eabb8p-69, 0x1.580564f5409b1p-77, -0x1.da3097b3430bep-86, 0x1.4bedd430244c8p-94,
       -0x1.d2ee3fcab98bcp-103, 0x1.4e9bc810889f7p-111, -0x1.17851a24287e5p-119, 0x1.984d07341d6ddp-128},
      {0x1.db3757ea1bd81p+4, 0x1.138100a5841c5p-5, -0x1.3eb93944828b7p-16, 0x1.70728652c7da6p-26,
       -0x1.0a161a615dcfcp-35, 0x1.ae4ee081bcf61p-45, -0x1.74b3e966726c4p-54, 0x1.521ceaff8276bp-63,
       -0x1.3d22e8d6efd6cp-72, 0x1.310b34897587cp-81, -0x1.2b3feeb487ea3p-90, 0x1.2a3bded631048p-99,
       -0x1.2c8434334bb7ep-108, 0x1.32b1354aef0fp-117, -0x1.52e95ed2222a5p-126, 0x1.602a1ee63dee5p-135},
      {0x1.1c9f9e09e676bp+5, 0x1.cc25aba5fe29ap-6, -0x1.735f2009ffef4p-17, 0x1.2b910def8096ep-27,
       -0x1.2df644435cecep-37, 0x1.54d35fb6c16a6p-47, -0x1.9c191492256bep-57, 0x1.04f6cdb8c2da1p-66,
       -0x1.55bda16362741p-76, 0x1.caf2f90c2f249p-86, -0x1.3a60c269a6e8ap-95, 0x1.b57c040427961p-105,
       -0x1.31f2214a407bep-114, 0x1.b3eb897043508p-124, -0x1.6965ec5c4be5fp-133, 0x1.066e441ff9111p-142},
      {0x1.51475123b541fp+5, 0x1.8465ee31505e4p-6, -0x1.bec38a1b2aed8p-18, 0x1.00daaf58fdac1p-28,
       -0x1.71186034283e5p-39, 0x1.28f7ae7f9422ep-49, -0x1.fff09ac2285b5p-60, 0x1.ce3af9ba78a67p-70,
       -0x1.af89deb35599fp-80, 0x1.9d2f418aa5831p-90, -0x1.9381e4809ca87p-100, 0x1.90588a1fc5495p-110,
       -0x1.91a5953f51e5fp-120, 0x1.981d5740c1043p-130, -0x1.c0c3a8dabde2bp-140, 0x1.d05129ea161a4p-150},
  };
};
// clang-format on

}  // namespace thrand::detail
